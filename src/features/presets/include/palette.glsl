// One of u_colors, with premultiplied alpha.
vec4 pick(int i) {
  return vec4(u_colors[i].rgb, 1) * u_colors[i].a;
}

// The index of the last colour that was given. The rest of the array is zeros.
int last() {
  int i = 5;
  while (i > 1 && u_colors[i] == vec4(0)) i--;
  return i;
}

// Runs through the colours, from the one at `start` to the last.
vec4 ramp(float part, int start) {
  part = mix(float(start), float(last()), clamp(part, 0.0, 1.0));
  return mix(pick(int(part)), pick(int(ceil(part))), smoothstep(0.0, 1.0, fract(part)) * 0.5 + fract(part) * 0.5);
}
