// The Angular CLI links Angular's own packages at build time. Without the CLI, the compiler does it here.
import '@angular/compiler';
import { Component, CUSTOM_ELEMENTS_SCHEMA, enableProdMode, signal } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import 'gl-elements';
import { BROKEN, CHANGED, FIRST, GAIN, SHAPES } from '../states.js';

@Component({
  selector: 'demo-app',
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <gl-scene
      width="100"
      [height]="100"
      [clearColor]="state().background"
      (gl-error)="status.set($event.detail.message)"
    >
      <gl-mesh
        mode="triangle-strip"
        [vertices]="state().vertices"
        [fragmentShader]="state().shader"
        [uniforms]="uniforms"
      />
      @for (shape of shapes(); track shape.color) {
        <gl-triangle [color]="shape.color" [position]="shape.position" (click)="status.set(shape.color)" />
      }
    </gl-scene>
    <button id="change" (click)="state.set(changed)">Change</button>
    <button id="reorder" (click)="shapes.set(shapes().toReversed())">Reorder</button>
    <button id="break" (click)="state.set(broken)">Break</button>
    <button id="unmount" (click)="unmount()">Unmount</button>
    <output>{{ status() }}</output>
  `,
})
export class App {
  readonly uniforms = { u_gain: GAIN };
  readonly changed = CHANGED;
  readonly broken = BROKEN;
  readonly state = signal(FIRST);
  readonly shapes = signal(SHAPES);
  readonly status = signal('');

  unmount(): void {
    application.destroy();
  }
}

enableProdMode();
const application = await bootstrapApplication(App);
