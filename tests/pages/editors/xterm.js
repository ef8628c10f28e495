import {WebglAddon} from '@xterm/addon-webgl';
import {Terminal} from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import {page} from './page.js';
page(host => {
  const terminal = new Terminal({rows: 8, cols: 60});
  let [sent, line] = ['', ''];
  terminal.open(host);
  if (location.search) terminal.loadAddon(new WebglAddon());
  terminal.write('$ ');
  terminal.onData(keys => {
    sent += keys;
    if (keys === '\r') terminal.write(`\r\n  ran ${line.toUpperCase()}\r\n$ `);
    else terminal.write(keys);
    line = keys === '\r' ? '' : line + keys;
  });
  return () => sent;
});
