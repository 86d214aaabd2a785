// Links like this one are in people's bookmarks. It must open for good, so never change it.
export const VERSION_1 = {
  fragment:
    'v1.H4sIAAAAAAAAA7NJz9EtTk7NS1VIzklNLNJNzs_JL7JVSspJTM5WUkjMKbFVci86vO3w_FSFR9M2K9lxKSjYpOfolhRlJual56QqQNUXpaYo2dnoI8nYcYG5YLPtuAC3Q9KcZwAAAA',
  markup:
    '<gl-scene clear-color="black" alt="Größe △">\n  <gl-triangle color="red"></gl-triangle>\n</gl-scene>\n',
};
