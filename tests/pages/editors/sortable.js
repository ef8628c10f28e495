import Sortable from 'sortablejs';
import {page} from './page.js';
page(host => {
  const row = name => `<div style="padding:12px;border:1px solid;cursor:grab">${name}</div>`;
  host.innerHTML = ['Alder', 'Birch', 'Cedar', 'Elm', 'Fir'].map(row).join('');
  Sortable.create(host, {animation: 150, forceFallback: Boolean(location.search)});
  return () => [...host.children].map(row => row.textContent).join(' ');
});
