<script lang="ts">
  import { nextOptions, type Options } from '../states.js';

  let options: Options = $state({});
  const { amount, on } = $derived(options);
</script>

<div id="optional">
  <button onclick={() => (options = nextOptions(options))}>Next</button>
  <gl-scene antialias={on} hidden>
    <gl-rotator speed={amount}></gl-rotator>
    <gl-light intensity={amount}></gl-light>
    <gl-line width={amount}></gl-line>
    <gl-points size={amount} opacity={amount} depth-test={on} depth-write={on}></gl-points>
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
    <gl-path stroke-width={amount} onclick={({ point }) => point[0]}></gl-path>
    <gl-texture-quad flip-y={on} mode="TRIANGLE_STRIP" wrap="CLAMP_TO_EDGE"></gl-texture-quad>
  </gl-scene>
</div>
