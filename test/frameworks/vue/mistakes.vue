<!-- Each element is a type error. -->
<template>
  <gl-triangle colour="red" />
  <gl-scene :paused="[1]" />
  <gl-scene @gl-error="void $event.detail.mesage" />
  <gl-scene fit="nope" />
  <gl-triangle blend="screen" />
  <gl-texture wrap-s="wrap" />
</template>
