const shorten = (url: string): string => (url.length > 200 ? url.slice(0, 60) + '…' : url);

export const loadError = (url: string, cause: string): Error =>
  new Error(`cannot load ${shorten(url)}: ${cause}`);

/** Like `fetch`, but a failure names the URL, the cause and the remedy. `begun` is a request that is under way. */
export async function fetchFile(
  url: string,
  signal?: AbortSignal,
  expected?: string,
  begun?: Promise<Response>,
): Promise<Response> {
  if (url.startsWith('file:')) {
    throw loadError(
      url,
      'browsers keep local files from WebGL; serve the page over HTTP, or use a data: URL',
    );
  }
  const response = await (begun ?? fetch(url, { signal })).catch(() => {
    throw loadError(
      url,
      new URL(url).origin === origin
        ? 'the server did not answer; check the connection'
        : 'it is unreachable, or its server allows no CORS; have it send Access-Control-Allow-Origin, or host the file beside the page',
    );
  });
  if (!response.ok) throw loadError(url, `HTTP ${response.status}; check the path`);
  // Development servers answer with the home page for a file that they lack.
  if (response.headers.get('content-type')?.includes('html'))
    throw loadError(url, `it is a web page${expected ? `, not ${expected}` : ''}; check the path`);
  return response;
}

export interface TextFile {
  /** Where it was found, after any redirects. */
  file: string;
  raw: string;
}

const textsUnderWay = new Map<string, Promise<TextFile>>();

/** Callers who ask for the same URL at the same time share one request. */
export function fetchText(url: string): Promise<TextFile> {
  let text = textsUnderWay.get(url);
  if (!text) {
    text = fetchFile(url)
      .then(async (response) => ({ file: response.url, raw: await response.text() }))
      .finally(() => textsUnderWay.delete(url));
    textsUnderWay.set(url, text);
  }
  return text;
}

/** Elements do not say why they failed to load, so this asks again in a way that does. */
export async function explainFailure(url: string, expected: string): Promise<never> {
  await (await fetchFile(url)).body?.cancel();
  throw loadError(url, `it is not ${expected} that this browser reads`);
}
