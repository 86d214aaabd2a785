import './bench.js';
import { highlightBlocks } from './editor/highlight.js';
import './gallery/gallery.js';

highlightBlocks(document);
