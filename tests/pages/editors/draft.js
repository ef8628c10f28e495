import {ContentState, Editor, EditorState} from 'draft-js';
import 'draft-js/dist/Draft.css';
import {createElement, useState} from 'react';
import {createRoot} from 'react-dom/client';
import {page} from './page.js';
page(host => {
  let latest;
  function Draft() {
    const [editorState, onChange] = useState(() => EditorState.createWithContent(ContentState.createFromText('old text')));
    latest = editorState;
    return createElement(Editor, {editorState, onChange});
  }
  createRoot(host).render(createElement(Draft));
  return () => latest.getCurrentContent().getPlainText();
});
