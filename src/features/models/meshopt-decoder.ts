export { MeshoptDecoder } from 'meshoptimizer/decoder';
