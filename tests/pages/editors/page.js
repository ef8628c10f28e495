// Puts one editor under a heading. Its Save button writes the editor's own idea of its text into the title.
export function page(mount) {
  document.body.innerHTML = '<h1>Notes</h1><h2>Draft</h2><div id=host style="width:600px;min-height:160px;border:1px solid"></div><p><button id=save>Save</button>';
  const host = document.getElementById('host');
  Promise.resolve(mount(host)).then(read => {
    document.getElementById('save').onclick = () => (document.title = 'text=' + encodeURIComponent(read()));
    document.querySelector('h1').textContent = 'Notes are ready';
  });
}
