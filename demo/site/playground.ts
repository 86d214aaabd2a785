import { connectDialogs } from './playground/dialogs.js';
import { copyLink, downloadHtml, downloadPng, downloadWebGl } from './playground/export.js';
import { acceptFiles } from './playground/import.js';
import { connectInspector } from './playground/inspector.js';
import { onClick } from './playground/notice.js';
import { connectVideoDialog } from './playground/video.js';
import { bench, openAddress } from './playground/workspace.js';

const menu = document.querySelector<HTMLElement>('#download-menu')!;
menu.addEventListener('beforetoggle', () => {
  const { bottom, right } = document.querySelector('#download')!.getBoundingClientRect();
  menu.style.inset = `${bottom}px ${document.documentElement.clientWidth - right}px auto auto`;
});
menu.addEventListener('click', () => menu.hidePopover());

onClick('restart', () => bench.restart());
onClick('html', downloadHtml);
onClick('webgl', downloadWebGl);
onClick('png', downloadPng);
onClick('share', copyLink);
connectDialogs();
connectVideoDialog();
connectInspector();
acceptFiles();
addEventListener('popstate', openAddress);
void openAddress();
