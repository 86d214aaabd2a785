export { default } from 'virtual:draco-decoder';
