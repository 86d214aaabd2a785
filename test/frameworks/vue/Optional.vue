<script setup lang="ts">
import { ref } from 'vue';
import { nextOptions, type Options } from '../states.js';

const options = ref<Options>({});
</script>

<template>
  <div id="optional">
    <button @click="options = nextOptions(options)">Next</button>
    <gl-scene :antialias="options.on" hidden>
      <gl-rotator :speed="options.amount" />
      <gl-light :intensity="options.amount" />
      <gl-line :width="options.amount" />
      <gl-points
        :size="options.amount"
        :opacity="options.amount"
        :depth-test="options.on"
        :depth-write="options.on"
      />
      <gl-path :strokeWidth="options.amount" @click="void $event.point[0]" />
      <gl-texture-quad :flip-y="options.on" mode="TRIANGLE_STRIP" wrap="CLAMP_TO_EDGE" />
    </gl-scene>
  </div>
</template>
