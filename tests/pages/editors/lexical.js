import {registerRichText} from '@lexical/rich-text';
import {$createParagraphNode, $createTextNode, $getRoot, createEditor} from 'lexical';
import {page} from './page.js';
page(host => {
  const editor = createEditor({onError: console.error});
  host.contentEditable = 'true';
  editor.setRootElement(host);
  registerRichText(editor);
  editor.update(() => $getRoot().append($createParagraphNode().append($createTextNode('old text'))));
  return () => editor.read(() => $getRoot().getChildren().map(block => block.getTextContent()).join('\n'));
});
