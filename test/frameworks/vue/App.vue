<script setup lang="ts">
import 'gl-elements';
import type {} from 'gl-elements/vue';
import { ref } from 'vue';
import { BROKEN, CHANGED, FIRST, GAIN, SHAPES } from '../states.js';
import Optional from './Optional.vue';

defineEmits<{ unmount: [] }>();
const state = ref(FIRST);
const shapes = ref([...SHAPES]);
const status = ref('');
</script>

<template>
  <gl-scene
    width="100"
    :height="100"
    :clear-color="state.background"
    @gl-error="status = $event.detail.message"
  >
    <gl-mesh
      mode="triangle-strip"
      :vertices="state.vertices"
      :fragment-shader="state.shader"
      :u_gain="GAIN"
    />
    <gl-triangle
      v-for="{ color, position } in shapes"
      :key="color"
      :color="color"
      :position="position"
      @click="status = color"
    />
  </gl-scene>
  <button id="change" @click="state = CHANGED">Change</button>
  <button id="reorder" @click="shapes.reverse()">Reorder</button>
  <button id="break" @click="state = BROKEN">Break</button>
  <button id="unmount" @click="$emit('unmount')">Unmount</button>
  <output>{{ status }}</output>
  <Optional />
</template>
