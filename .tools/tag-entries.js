// The package's entry for each tag, such as `gl-elements/gl-box.js`, which is made from the layout of src/.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const SOURCE = join(dirname(import.meta.dirname), 'src');

/** The folders whose tags draw no shape that can be batched or pointed at. */
const WITHOUT_SHAPES =
  /^core|\/(animation|camera|effects|filters|inspector|passes|shaders|textures|uniforms)$/;

/** A bundle has no loader, so an entry brings the features that its tag may ask for. */
function importsFor(folder) {
  const groups = [
    'attribute',
    !WITHOUT_SHAPES.test(folder) && 'shape',
    /\/(camera|charts)$/.test(folder) && 'camera',
    /\/(heatmaps|lines|points)$/.test(folder) && 'plot',
    /\/(shaders|filters|effects)$/.test(folder) && 'shader',
  ];
  return groups.map((group) => (group ? `import './${group}-features.js';\n` : '')).join('');
}

const className = (tag) => tag.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());

/** For each tag, the source of its entry as a module in `src/entries/`. It is valid as a declaration file too. */
export function tagEntries() {
  const features = readdirSync(join(SOURCE, 'features')).flatMap((feature) =>
    readdirSync(join(SOURCE, 'features', feature))
      .filter((file) => file.startsWith('gl-'))
      .map((file) => [basename(file, '.ts'), `features/${feature}`]),
  );
  return new Map(
    [['gl-scene', 'core'], ...features].map(([tag, folder]) => [
      tag,
      `${importsFor(folder)}export { ${className(tag)} } from '../${folder}/index.js';\n`,
    ]),
  );
}

/** Lets a bundle have `src/entries/gl-NAME.ts` as an entry. */
export function tagEntriesPlugin() {
  const entries = tagEntries();
  const sourceOf = (id) => (id.includes('entries') ? entries.get(basename(id, '.ts')) : undefined);
  return {
    name: 'tag-entries',
    enforce: 'pre',
    resolveId: (id) => (sourceOf(id) ? join(SOURCE, 'entries', basename(id)) : undefined),
    load: sourceOf,
  };
}
