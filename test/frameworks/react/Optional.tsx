import { useState } from 'react';
import { nextOptions, type Options } from '../states.js';

export function Optional() {
  const [options, setOptions] = useState<Options>({});
  const { amount, on } = options;
  return (
    <div id="optional">
      <button onClick={() => setOptions(nextOptions(options))}>Next</button>
      <gl-scene antialias={on} hidden>
        <gl-rotator speed={amount} />
        <gl-light intensity={amount} />
        <gl-line width={amount} />
        <gl-points size={amount} opacity={amount} depth-test={on} depth-write={on} />
        <gl-path stroke-width={amount} onClick={({ nativeEvent }) => nativeEvent.point[0]} />
        <gl-texture-quad flip-y={on} mode="TRIANGLE_STRIP" wrap="CLAMP_TO_EDGE" />
      </gl-scene>
    </div>
  );
}
