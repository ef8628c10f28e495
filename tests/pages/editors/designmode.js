import {page} from './page.js';
page(host => {
  host.innerHTML = '<iframe title=Letter></iframe>';
  const inner = host.firstChild.contentDocument;
  inner.body.innerHTML = '<div>old text</div>';
  inner.designMode = 'on';
  return () => inner.body.innerText.trimEnd();
});
