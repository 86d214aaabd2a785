// The places where features plug into the elements. Those for the renderer are in ../render/hooks.ts.
import { Hook } from '../hook.js';
import type { ShaderSource } from '../scene/material-overrides.js';
import type { SceneNode } from '../scene/node.js';
import type { SceneGraph } from '../scene/scene-graph.js';
import type { GlslType } from '../scene/shader-chunk.js';
import type { TextureSource } from '../scene/texture-source.js';
import type { GlElement } from './element.js';
import type { GlScene } from './gl-scene.js';
import type { Reference } from './reference.js';
import type { Picker } from './scene/projection.js';
import type { Task } from './task.js';
import type { TextureInput } from './texture-input.js';

/** Follows a texture's file or element, and publishes its source. */
export const textureLoader = new Hook<(task: Task<TextureSource>, input: TextureInput) => void>('textures');

export interface ShaderLoader {
  /** Follows a shader's text, file or element, and publishes each edit. */
  follow(task: Task<ShaderSource>, reference: Reference): void;
  /** Keeps a scene's pointer up to date, for the shaders that read it, until the signal aborts. */
  trackPointer(picture: HTMLElement, graph: SceneGraph, signal: AbortSignal, onChange: () => void): void;
  /** Reads an author's value as the numbers of a uniform's type. Throws if it cannot. */
  parseUniform(value: unknown, type: GlslType): ArrayLike<number>;
}

export const shaderLoader = new Hook<ShaderLoader>('glsl');

/** The values of one element that depend on the page's styles. */
export interface ThemedValues {
  /** Call when the element has joined or left a scene. */
  join(scene: GlScene | null): void;
  /** Resolves `var()` and the like, and calls `assign` when the result changes. Other values pass through. */
  resolve(key: string, raw: unknown, assign: (raw: string) => void): unknown;
  /** Call when the element may have moved. */
  refresh(): void;
}

export const theme = new Hook<{
  follow(element: GlElement): ThemedValues;
  /** Reads all values again. */
  refresh(): void;
}>('theme');

/** Warns of names that do nothing, with the nearest that would. */
export interface Spelling {
  checkAttribute(element: GlElement, name: string): void;
  /** For a `<script>` or `<pre>` whose `type` or `slot` names no stage. */
  checkShaderHolder(element: GlElement, holder: Element): void;
  /** `declared` are the author's uniforms in the program that draws the node. */
  checkUniforms(node: SceneNode, declared: readonly string[]): void;
}

export const spelling = new Hook<Spelling>('diagnostics');

/** Starts to send a scene's pointer events to its shapes. */
export const picking = new Hook<(scene: GlScene) => Picker>('pointer');

/** Is told of a scene whose frames keep coming late. */
export const slowFrames = new Hook<(scene: GlScene) => void>('quality');

export interface RecordOptions {
  /** In seconds, or with `s` or `ms`; 5 by default. */
  duration?: number | string;
  /** Frames a second; 60 by default. */
  fps?: number;
  /** In pixels; by default that of the picture on screen. The height follows. */
  width?: number;
  /** `video/mp4` or `video/webm`. By default it is MP4 where the browser can encode that. */
  type?: string;
  /** In bits a second. By default it follows the size and the frame rate. */
  bitrate?: number;
  /** The CSS colour behind what is transparent; by default the page's. */
  background?: string;
  signal?: AbortSignal;
}

/** `fromStart` says that the clock has just been set, and has not yet started. */
export const recording = new Hook<
  (scene: GlScene, options: RecordOptions, fromStart: boolean) => Promise<Blob>
>('recording');

export interface BlobOptions {
  /** `image/png` (the default), `image/jpeg` or `image/webp`. */
  type?: string;
  /** In pixels; by default that of the picture on screen. The height follows. */
  width?: number;
  /** The CSS colour behind what is transparent. By default there is none, but a JPEG has the page's. */
  background?: string;
  /** From 0 to 1, for JPEG and WebP. */
  quality?: number;
}

/** Gives a scene's picture with the text that lies over it. */
export const snapshots = new Hook<(scene: GlScene, options: BlobOptions) => Promise<Blob>>('snapshot');

/** Writes a scene as a page of plain WebGL. */
export const exporter = new Hook<(scene: GlScene) => Promise<string>>('export');
