import {python} from '@codemirror/lang-python';
import {EditorView, basicSetup} from 'codemirror';
import {page} from './page.js';
page(parent => {
  const view = new EditorView({doc: 'old text', parent, extensions: [basicSetup, python(), EditorView.theme({'&': {height: '160px'}})]});
  return () => view.state.doc.toString();
});
