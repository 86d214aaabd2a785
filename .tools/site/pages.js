// Finds the site's pages in their folders, so that a new file needs no entry in any list.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from '../bundle.js';

export const SITE = join(ROOT, 'demo');

/** These hold whole pages that also open straight from a checkout. */
export const DEMO_FOLDERS = ['examples', 'lessons'];

/** A page's title and description, still as HTML. */
export function describePage(html) {
  const find = (pattern) => pattern.exec(html)?.[1].replace(/\s+/g, ' ').trim() ?? '';
  return {
    title: find(/<title>(.*?)<\/title>/s),
    description: find(/<meta\s+name="description"\s+content="(.*?)"/s),
  };
}

/** The pages of one folder of demo/, in order of their names. */
export function listPages(folder) {
  return readdirSync(join(SITE, folder))
    .filter((file) => file.endsWith('.html'))
    .sort()
    .map((file) => ({
      path: posix.join(folder, file),
      ...describePage(readFileSync(join(SITE, folder, file), 'utf8')),
    }));
}

/** The files that demos and the docs' examples load. */
export const sampleNames = () =>
  readdirSync(join(SITE, 'examples')).filter((file) => !file.endsWith('.html'));

/** The pages that share the site's layout. */
export const sitePages = () => ['.', 'course'].flatMap(listPages);
