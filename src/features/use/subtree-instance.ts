import { SceneNode, type Change } from '../../core/scene/node.js';
import type { SceneGraph } from '../../core/scene/scene-graph.js';
import type { Owner } from '../../core/scene/types.js';

/** The most nodes that all the instances of one scene may hold. */
const MAX_COPIES = 500_000;

/** Nodes in document order, each with its parent's place in the list. */
interface Entry {
  source: SceneNode;
  parent: number;
  /** Whether an instance refers to it directly, and so shows it even while it is hidden. */
  referred: boolean;
  /** The instances that led to it, the last first. */
  path: Path;
}
type Path = { subtree: SubtreeInstance; before?: Path };

const watchers = new WeakMap<SceneNode, Set<SubtreeInstance>>();
const subtreesByRoot = new WeakMap<SceneNode, SubtreeInstance>();
const copiesByGraph = new WeakMap<SceneGraph, number>();

function copyTransform(copy: SceneNode, source: SceneNode): void {
  copy.local = source.local;
  copy.transform = source.transform;
  copy.spin = source.spin;
}

function copyColor(copy: SceneNode, source: SceneNode): void {
  copy.setColor(source.hasColor ? source.color : null);
  copy.opacity = source.opacity;
}

function copyStructure(copy: SceneNode, { source, referred }: Entry): void {
  copy.hidden = source.hidden && !referred;
  copy.shape = source.shape;
  copy.overrides = source.overrides;
  copy.stateOverrides = source.stateOverrides;
  copy.component = source.component?.repeats ? source.component : null;
  copy.restructure();
}

/** Keeps copies of a subtree's nodes under `root`. They share the sources' shapes, material overrides and matrices. */
export class SubtreeInstance {
  readonly root: SceneNode;
  #source: SceneNode | undefined;
  #graph: SceneGraph | undefined;
  #entries: Entry[] = [];
  readonly #copies: SceneNode[] = [];
  /** For each source, its places in the list. */
  #places = new Map<SceneNode, number[]>();
  readonly #onOutdated: () => void;

  /** `onOutdated` should lead to a call of `sync` before the next frame. */
  constructor(owner: Owner, onOutdated: () => void) {
    this.root = new SceneNode(owner);
    this.#onOutdated = onOutdated;
    subtreesByRoot.set(this.root, this);
  }

  /** Matches the copies to a source, or to none. Throws if they refer to each other in a circle, or are too many. */
  sync(source?: SceneNode, graph?: SceneGraph): void {
    if (source !== this.#source) {
      this.#source = source;
      this.root.restructure();
    }
    for (const node of this.#places.keys()) {
      const mirrors = watchers.get(node)!;
      mirrors.delete(this);
      if (!mirrors.size) node.onChange = null;
    }
    this.#places = new Map();
    this.#count(-this.#entries.length);
    this.#graph = graph;
    let entries: Entry[] = [];
    try {
      if (source) entries = this.#list(source, MAX_COPIES - this.#count(0));
    } finally {
      this.#count(entries.length);
      this.#copy(entries);
    }
  }

  #count(more: number): number {
    const total = (copiesByGraph.get(this.#graph!) ?? 0) + more;
    if (this.#graph) copiesByGraph.set(this.#graph, total);
    return total;
  }

  /** Other instances are followed to their sources, so their own copies never matter here. */
  #list(top: SceneNode, limit: number): Entry[] {
    const entries: Entry[] = [];
    const stack: Entry[] = [{ source: top, parent: -1, referred: true, path: { subtree: this } }];
    for (let entry; (entry = stack.pop());) {
      const { source, path } = entry;
      const parent = entries.push(entry) - 1;
      const subtree = subtreesByRoot.get(source);
      // Also on the way to an error, so that an edit which fixes it is seen.
      this.#watch(source, parent);
      if (parent >= limit)
        throw new Error(`a scene's <gl-use> tags can draw ${MAX_COPIES} copies of tags in all`);
      if (subtree) {
        for (let step: Path | undefined = path; step; step = step.before)
          if (step.subtree === subtree) throw new Error('it leads to a <gl-use> that would draw itself');
        if (subtree.#source)
          stack.push({ source: subtree.#source, parent, referred: true, path: { subtree, before: path } });
      } else if (!source.childPass || entry.referred) {
        for (const child of source.children.reverse())
          stack.push({ source: child, parent, referred: false, path });
      }
    }
    return entries;
  }

  #watch(source: SceneNode, place: number): void {
    if (this.#places.get(source)?.push(place)) return;
    this.#places.set(source, [place]);
    if (!watchers.get(source)?.size) {
      const mirrors = new Set<SubtreeInstance>();
      watchers.set(source, mirrors);
      source.onChange = (change) => mirrors.forEach((subtree) => subtree.#follow(source, change));
    }
    watchers.get(source)!.add(this);
  }

  /** Keeps the copies up to the first that differs. */
  #copy(entries: Entry[]): void {
    const old = this.#entries;
    const copies = this.#copies;
    let kept = 0;
    // The copies leave the tree whenever the root does.
    while (
      entries[kept] &&
      copies[kept]?.graph &&
      entries[kept].source === old[kept]?.source &&
      entries[kept].parent === old[kept].parent
    )
      kept++;
    this.#entries = entries;
    // Other instances need not hear of this.
    const { onChange } = this.root;
    this.root.onChange = null;
    for (const copy of copies.splice(kept)) copy.remove();
    // By the place of a parent in the list, plus 1: its last child so far.
    const lastChildren: SceneNode[] = [];
    entries.forEach((entry, place) => {
      if (place >= kept) {
        const copy = (copies[place] = new SceneNode(this.root.owner));
        copyTransform(copy, entry.source);
        copyColor(copy, entry.source);
        copyStructure(copy, entry);
        copy.insert(copies[entry.parent] ?? this.root, lastChildren[entry.parent + 1] ?? null);
      }
      lastChildren[entry.parent + 1] = copies[place];
    });
    this.root.onChange = onChange;
  }

  #follow(source: SceneNode, change: Change): void {
    if (change === 'structure') this.#onOutdated();
    if (!this.#copies.length) return;
    for (const place of this.#places.get(source)!) {
      const copy = this.#copies[place];
      if (change === 'transform') copyTransform(copy, source);
      else if (change === 'color') copyColor(copy, source);
      else if (change === 'content') copy.touch();
      else copyStructure(copy, this.#entries[place]);
    }
  }
}
