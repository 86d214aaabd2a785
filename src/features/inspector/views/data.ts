import { h, type ComponentChild } from 'preact';
import { constantName } from '../../export/trace/constants.js';
import type { Draw, TextureObject } from '../../export/trace/objects.js';
import { thumbnailOf } from '../gpu/pictures.js';
import { Snapshot } from '../gpu/snapshot.js';
import type { Session } from '../session.js';
import { within } from '../tags.js';
import { highlight } from '../ui/highlight.js';
import { Pager } from '../ui/pager.js';
import { note, numbers, section, shortTag, table, tagLink, toolbar } from '../ui/parts.js';
import { canvasOf } from '../ui/picture.js';
import { BufferTables } from './data-buffers.js';
import { valueCell } from './pixel-findings.js';
import { commandText } from './targets.js';
import { sourceOf } from './uniform-sources.js';
import type { View } from './view.js';

/** More elements of an array than this are left out of the table of uniforms. */
const MAX_ELEMENTS = 16;

function matrices(entries: Record<string, readonly number[]>): ComponentChild {
  const figures = Object.entries(entries).map(([name, values]) =>
    h('figure', null, h('figcaption', null, name), numbers(values, 4, true)),
  );
  return section('Matrices', h('div', { class: 'row' }, figures));
}

/** What a shape's draw reads: vertices, indices, uniforms, matrices and textures. */
export class DataView implements View {
  readonly followsMotion = true;
  readonly #shapes = new Pager('shapes', 1, 'Shape');
  readonly #buffers = new BufferTables();
  #snapshot!: Snapshot;
  #selected: Element | undefined;

  constructor(readonly session: Session) {}

  load(): void {
    this.#snapshot = new Snapshot(this.session.scene, this.session.spare);
  }

  render(): ComponentChild {
    const { session } = this;
    const { selected, redraw } = session;
    const snapshot = this.#snapshot;
    const isWithin = within(selected);
    const draws = snapshot.draws.filter(({ origin }) => isWithin(origin!.element));
    if (this.#selected !== (this.#selected = selected)) this.#shapes.show(0);
    const draw = draws[this.#shapes.indices(draws.length)[0]];
    if (!draw)
      return [
        note('This tag draws nothing itself.'),
        this.#renderPlace(selected),
        this.#renderPasses(isWithin),
      ];
    const { element, world, view } = draw.origin!;
    return [
      toolbar(
        tagLink(session, element),
        h('code', null, highlight(commandText(draw))),
        h('span', { class: 'end' }, this.#shapes.render(draws.length, redraw)),
      ),
      this.#renderPasses(isWithin),
      this.#buffers.render(snapshot, draw, redraw),
      this.#renderUniforms(draw),
      matrices({ Model: world, View: view.view, Projection: view.projection }),
      this.#renderTextures(draw),
    ];
  }

  /** For a group, a camera or a light. */
  #renderPlace(element: Element): ComponentChild {
    const node = this.session.scene.graph.hierarchy.nodes.find((each) => each?.owner === (element as object));
    const { view, camera } = node?.pass ?? {};
    if (!node || !view) return null;
    const isCamera = !!camera && camera === (node.component as object);
    return matrices({ Model: node.world, ...(isCamera && { View: view.view, Projection: view.projection }) });
  }

  #renderUniforms(draw: Draw): ComponentChild {
    const { program, uniforms } = draw.inputs;
    const rows = program.uniforms.flatMap((uniform, index) => {
      const { type, block } = uniform;
      if (type.name.includes('sampler')) return [];
      const name = this.#snapshot.nameOf(draw, uniform.name);
      const size = type.rows * type.columns;
      // In a block, each column and element starts at a multiple of four numbers.
      const values = block ? uniforms[index].filter((_, at) => at % 4 < type.rows) : uniforms[index];
      const elements = Array.from({ length: Math.min(type.length, MAX_ELEMENTS) }, (_, at) => {
        const element = values.slice(at * size, (at + 1) * size);
        return h(
          'div',
          null,
          type.columns > 1 ? numbers(element, type.rows, true) : valueCell(name, element),
        );
      });
      const source = h('span', { class: 'words' }, sourceOf(this.session, draw, uniform));
      const declared = `${type.name} ${name}${type.length > 1 ? `[${type.length}]` : ''}`;
      return [[highlight(declared), [elements, type.length > MAX_ELEMENTS && '…'], source]];
    });
    return (
      rows.length > 0 && section('Uniforms', table('Uniforms', ['Uniform', 'Value', 'Comes from'], rows))
    );
  }

  #thumbnail(
    texture: TextureObject,
    name: ComponentChild,
    label: string,
    type?: { name: string },
  ): ComponentChild {
    const { replayer } = this.#snapshot;
    const image = replayer.once(['thumbnail', texture], () => thumbnailOf(replayer, texture, type));
    const details = `${texture.width}×${texture.height} ${constantName(texture.format)}`;
    return h('figure', null, canvasOf(image, label), h('figcaption', null, name, h('br', null), details));
  }

  #renderTextures(draw: Draw): ComponentChild {
    const figures = draw.textures.map(({ texture, name: compiled, unit }) => {
      const name = this.#snapshot.nameOf(draw, compiled);
      const { type } = draw.inputs.program.uniforms.find((each) => each.name === compiled)!;
      const caption = [h('code', null, name), `, unit ${unit}`];
      return texture
        ? this.#thumbnail(texture, caption, `The texture ${name}`, type)
        : note(caption, ', has no texture.');
    });
    return figures.length > 0 && section('Textures', h('div', { class: 'row' }, figures));
  }

  #renderPasses(isWithin: (element: Element | undefined) => boolean): ComponentChild {
    const { session } = this;
    const drawn = new Set(
      this.#snapshot.commands.flatMap(
        ({ target, inputs, source }) => ((inputs ?? source) && target?.attachments) || [],
      ),
    );
    const figures = [...this.#snapshot.purposes].flatMap(([texture, { element, sampler }]) => {
      const isWanted = (element ?? sampler) && isWithin(element ?? session.scene);
      if (
        texture.kind !== 'texture' ||
        !drawn.has(texture) ||
        !isWanted ||
        constantName(texture.target) !== 'TEXTURE_2D'
      )
        return [];
      const name = element ? tagLink(session, element) : h('code', null, sampler);
      return [this.#thumbnail(texture, name, `The texture of ${element ? shortTag(element) : sampler}`)];
    });
    return figures.length > 0 && section('Passes', h('div', { class: 'row' }, figures));
  }
}
