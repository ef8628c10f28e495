import tinymce from 'tinymce';
import 'tinymce/icons/default';
import 'tinymce/models/dom';
import 'tinymce/skins/ui/oxide/skin.css';
import 'tinymce/themes/silver';
import {page} from './page.js';
page(async target => {
  target.textContent = 'old text';
  const [editor] = await tinymce.init({target, license_key: 'gpl', skin: false, content_css: false, promotion: false});
  return () => editor.getContent({format: 'text'}).replace(/\n+/g, '\n');
});
