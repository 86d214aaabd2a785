<script lang="ts">
  import 'gl-elements';
  import type {} from 'gl-elements/svelte';
  import { BROKEN, CHANGED, FIRST, GAIN, SHAPES } from '../states.js';
  import Optional from './Optional.svelte';

  const { onunmount }: { onunmount: () => void } = $props();
  let current = $state(FIRST);
  const shapes = $state([...SHAPES]);
  let status = $state('');
</script>

<gl-scene
  width="100"
  height={100}
  clear-color={current.background}
  ongl-error={(event) => (status = event.detail.message)}
>
  <gl-mesh mode="triangle-strip" vertices={current.vertices} fragment-shader={current.shader} u_gain={GAIN}></gl-mesh>
  {#each shapes as { color, position } (color)}
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
    <gl-triangle {color} {position} onclick={() => (status = color)}></gl-triangle>
  {/each}
</gl-scene>
<button id="change" onclick={() => (current = CHANGED)}>Change</button>
<button id="reorder" onclick={() => shapes.reverse()}>Reorder</button>
<button id="break" onclick={() => (current = BROKEN)}>Break</button>
<button id="unmount" onclick={onunmount}>Unmount</button>
<output>{status}</output>
<Optional />
