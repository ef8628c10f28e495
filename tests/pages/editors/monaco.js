import * as monaco from 'monaco-editor';
import {page} from './page.js';
self.MonacoEnvironment = {getWorker: () => new Worker(URL.createObjectURL(new Blob([''])))};
page(host => {
  host.style.height = '160px';
  const editor = monaco.editor.create(host, {value: 'old text', language: 'python', editContext: !location.search});
  return () => editor.getValue();
});
