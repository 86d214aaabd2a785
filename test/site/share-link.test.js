import fc from 'fast-check';
import { decodeLink, encodeLink } from '../../demo/site/share-link.ts';
import { expect } from '../support/index.js';
import { VERSION_1 } from './version-1-link.js';

const { fragment, markup } = VERSION_1;
const refusal = (promise) =>
  promise.then(
    () => 'no refusal',
    ({ message }) => message,
  );

async function linkOfSize(bytes) {
  const text = new Blob([new Uint8Array(bytes).fill(32)]).stream();
  const packed = await new Response(text.pipeThrough(new CompressionStream('gzip'))).bytes();
  return `v1.${packed.toBase64({ alphabet: 'base64url' })}`;
}

describe('a share link', () => {
  it('of version 1 still opens', async () => {
    expect(await decodeLink(fragment)).to.equal(markup);
  });

  it('holds any text, in characters that no URL escapes', () =>
    fc.assert(
      fc.asyncProperty(fc.string({ unit: 'grapheme', size: 'medium' }), async (text) => {
        const link = await encodeLink(text);
        expect(link).to.match(/^v1\.[\w-]+$/);
        expect(await decodeLink(link)).to.equal(text);
      }),
      { seed: 1, numRuns: 30 },
    ));

  it('opens after mail has wrapped it, or chat has added punctuation', async () => {
    const [start, end] = [fragment.slice(0, 40), fragment.slice(40)];
    for (const link of [`${start}%0D%0A${end}`, `${start}%20${end}`, `${fragment}).`, `${fragment}%3E`])
      expect(await decodeLink(link)).to.equal(markup);
  });

  it('is called damaged when it is cut short anywhere', async () => {
    for (let length = 1; length < fragment.length; length++)
      expect(await refusal(decodeLink(fragment.slice(0, length))), `${length}`).to.match(/damaged/);
  });

  it('is called damaged when a character of its content is changed', async () => {
    // The first characters are the version and gzip's header, whose time stamp may be anything.
    for (let at = 20; at < fragment.length - 14; at++) {
      const link = fragment.slice(0, at) + (fragment[at] === 'A' ? 'B' : 'A') + fragment.slice(at + 1);
      expect(await refusal(decodeLink(link)), `${at}`).to.match(/damaged/);
    }
  });

  it('of an unknown version says so', async () => {
    for (const link of [fragment.replace('v1', 'v2'), 'v2.any~other/alphabet'])
      expect(await refusal(decodeLink(link))).to.match(/version 2.*reads version 1/);
  });

  it('may expand to a million bytes and no more', async () => {
    expect(await decodeLink(await linkOfSize(1e6))).to.have.length(1e6);
    expect(await refusal(decodeLink(await linkOfSize(1e6 + 1)))).to.match(
      /past the limit of 1,000,000 bytes/,
    );
    expect(await refusal(encodeLink('é'.repeat(500_001)))).to.match(/over the limit of 1,000,000 bytes/);
  });

  it('is refused at the limit, before the rest is read', async () => {
    const cutShort = (await linkOfSize(2e7)).slice(0, 20_003);
    expect(await refusal(decodeLink(cutShort))).to.match(/past the limit/);
  });
});
