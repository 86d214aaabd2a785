declare module '*.glsl' {
  const code: string;
  export default code;
}
