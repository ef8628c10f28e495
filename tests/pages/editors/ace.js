import ace from 'ace-builds';
import 'ace-builds/src-noconflict/mode-python';
import {page} from './page.js';
page(host => {
  host.style.height = '160px';
  const editor = ace.edit(host, {value: 'old text', mode: 'ace/mode/python'});
  return () => editor.getValue();
});
