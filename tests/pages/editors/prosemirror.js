import {exampleSetup} from 'prosemirror-example-setup';
import {schema} from 'prosemirror-schema-basic';
import {EditorState} from 'prosemirror-state';
import {EditorView} from 'prosemirror-view';
import 'prosemirror-view/style/prosemirror.css';
import {page} from './page.js';
page(host => {
  const doc = schema.node('doc', null, schema.node('paragraph', null, schema.text('old text')));
  const view = new EditorView(host, {state: EditorState.create({doc, plugins: exampleSetup({schema, menuBar: false})})});
  return () => view.state.doc.textBetween(0, view.state.doc.content.size, '\n', '\n');
});
