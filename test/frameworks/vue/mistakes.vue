<!-- Each element is a type error. -->
<template>
  <gl-triangle colour="red" />
  <gl-scene :paused="[1]" />
  <gl-scene @gl-error="$event.detail.mesage" />
</template>
