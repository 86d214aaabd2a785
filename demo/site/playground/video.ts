// The dialog that records the result as a video.
import { download } from './export.js';
import { attempt, onClick, tell } from './notice.js';
import { bench } from './workspace.js';

const dialog = document.querySelector<HTMLDialogElement>('#video-dialog')!;
const form = dialog.querySelector('form')!;
const fields = dialog.querySelector('fieldset')!;
const progress = dialog.querySelector('progress')!;
const start = dialog.querySelector<HTMLButtonElement>('#record')!;
const cancel = dialog.querySelector<HTMLButtonElement>('#cancel-video')!;

async function record(): Promise<void> {
  const values = new FormData(form);
  const [duration, width, fps] = ['duration', 'width', 'fps'].map((name) => Number(values.get(name)));
  const job = new AbortController();
  dialog.onclose = (): void => job.abort();
  cancel.focus();
  fields.disabled = start.disabled = true;
  progress.value = 0;
  try {
    const blob = await bench.video({
      settings: { duration, width, fps, rewind: values.has('rewind') },
      signal: job.signal,
      onProgress: (share) => (progress.value = share),
    });
    tell(download(blob.type.replace('video/', 'scene.'), blob));
  } catch (error) {
    if (!job.signal.aborted) throw error;
    tell('The recording was cancelled.');
  } finally {
    fields.disabled = start.disabled = false;
    dialog.close();
  }
}

export function connectVideoDialog(): void {
  onClick('video', () => dialog.showModal());
  cancel.addEventListener('click', () => dialog.close());
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void attempt(record);
  });
}
