import { describeAppearance } from './appearance.js';

describeAppearance(1);
