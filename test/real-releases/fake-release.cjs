// Stands in for a release under `claude -p`. It refuses the commands that hold a word of DENIED, and runs none.
const readline = require('node:readline');

const DENIED = [];
const print = (message) => console.log(JSON.stringify(message));
const messages = [{ role: 'user', content: [] }];
const denials = [];

async function turn(prompt) {
  messages[0].content.push({ type: 'text', text: prompt });
  for (;;) {
    const body = JSON.stringify({ model: 'model', tools: [{ name: 'Bash' }], messages });
    const response = await fetch(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, { method: 'POST', body });
    const [{ id, input }] = (await response.json()).content;
    if (input.command === 'crash') process.exit(9);
    const denied = DENIED.some((word) => input.command.includes(word));
    if (denied) denials.push({ tool_use_id: id });
    const output = input.command === 'real-shell' ? 'ran' : 'PROBE-NOT-RUN';
    const content = denied ? '<tool_use_error>denied by a rule' : output;
    messages.push({ role: 'user', content: [{ type: 'tool_result', tool_use_id: id, is_error: denied, content }] });
  }
}

readline.createInterface({ input: process.stdin }).on('line', (line) => {
  const { type, message } = JSON.parse(line);
  if (type === 'user') turn(message.content);
  else print({ type: 'result', permission_denials: denials });
});
