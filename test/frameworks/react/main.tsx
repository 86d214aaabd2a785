import 'gl-elements';
import type {} from 'gl-elements/react';
import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { BROKEN, CHANGED, FIRST, GAIN, SHAPES } from '../states.js';
import { Optional } from './Optional.js';

function App() {
  const [state, setState] = useState(FIRST);
  const [shapes, setShapes] = useState(SHAPES);
  const [status, setStatus] = useState('');
  return (
    <>
      <gl-scene
        width="100"
        height={100}
        clear-color={state.background}
        ongl-error={(event) => setStatus(event.detail.message)}
      >
        <gl-mesh
          mode="triangle-strip"
          vertices={state.vertices}
          fragment-shader={state.shader}
          u_gain={GAIN}
        />
        {shapes.map(({ color, position }) => (
          <gl-triangle key={color} color={color} position={position} onClick={() => setStatus(color)} />
        ))}
      </gl-scene>
      <button id="change" onClick={() => setState(CHANGED)}>
        Change
      </button>
      <button id="reorder" onClick={() => setShapes(shapes.toReversed())}>
        Reorder
      </button>
      <button id="break" onClick={() => setState(BROKEN)}>
        Break
      </button>
      <button id="unmount" onClick={() => root.unmount()}>
        Unmount
      </button>
      <output>{status}</output>
      <Optional />
    </>
  );
}

const root = createRoot(document.querySelector('#app')!);
root.render(
  <StrictMode>
    <App />
  </StrictMode>,
);
