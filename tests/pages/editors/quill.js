import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import {page} from './page.js';
page(host => {
  const editor = new Quill(host, {theme: 'snow'});
  editor.setText('old text');
  return () => editor.getText().replace(/\n$/, '');
});
