import CodeMirror from 'codemirror5';
import 'codemirror5/lib/codemirror.css';
import 'codemirror5/mode/python/python.js';
import 'codemirror5/addon/edit/closebrackets.js';
import {page} from './page.js';
page(host => {
  host.innerHTML = '<label for=source>Script</label><textarea id=source>old text</textarea>';
  const editor = CodeMirror.fromTextArea(host.lastChild, {mode: 'python', lineNumbers: true, autoCloseBrackets: true});
  return () => editor.getValue();
});
