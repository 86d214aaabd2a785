import { theme } from '../../core/dom/hooks.js';
import { refreshThemes, Themed } from './theme.js';

theme.provide({ follow: (element) => new Themed(element), refresh: refreshThemes });
