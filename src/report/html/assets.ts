export const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#c9ced6, #454b55); --soft: light-dark(#555d69, #a6aebb); --bad: light-dark(#b3261e, #ff9c94); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 0 auto; padding: 1rem 1.25rem 3rem; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; margin-bottom: .25rem; } h2 { font-size: 1.15rem; margin-top: 2rem; }
p { margin: .35rem 0; } ul, ol { margin: .35rem 0; padding-left: 1.4rem; }
code { font: .88em ui-monospace, monospace; }
.command { white-space: pre-wrap; }
mark { color: inherit; background: light-dark(#ffd9a0, #7a5200); border-bottom: 2px dotted; }
[hidden] { display: none !important; }
.soft { color: var(--soft); }
:focus-visible { outline: 3px solid Highlight; outline-offset: 1px; }
search { display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center; margin-top: 1rem; }
input, select, button { font: inherit; }
details { border-top: 1px solid var(--line); padding: .4rem 0; } summary { cursor: pointer; }
details > :not(summary) { margin-left: 1.1rem; }
.kind { font-size: .75rem; font-weight: 700; text-transform: uppercase; border: 1px solid; border-radius: 3px; padding: 0 .35rem; white-space: nowrap; }
.kind.guard-lost, .kind.stops-working { color: var(--bad); }
.scroll { overflow: auto; max-height: 85vh; border: 1px solid var(--line); }
table { border-collapse: separate; border-spacing: 0; min-width: 100%; font-size: .8rem; }
thead th { position: sticky; top: 0; z-index: 1; background: Canvas; border-bottom: 1px solid var(--line); text-align: left; padding: .3rem; white-space: nowrap; }
thead th + th { border-left: 1px solid var(--line); font-weight: 400; font-size: .7rem; }
tbody th { position: sticky; left: 0; background: Canvas; padding: 0; width: 22rem; min-width: 22rem; }
tbody button { display: block; width: 100%; border: 0; background: none; color: inherit; padding: .2rem .4rem; text-align: left; cursor: pointer; outline-offset: -3px; }
tbody button::before { content: "▸ "; } tbody button[aria-expanded=true]::before { content: "▾ "; }
td.cell { color: #111; padding: .1rem .4rem; border: solid Canvas; border-width: 0 0 2px 1px; white-space: nowrap; }
td.cell small { display: block; }
.story td { padding: 0; font-size: .9rem; } .story div { position: sticky; left: 0; box-sizing: border-box; max-width: min(55rem, 100vw - 3rem); padding: .3rem 1rem .7rem; }
.allow, .stop { background: #d6efdc; } .ask, .defer { background: #f9d867; font-style: italic; } .classifier { background: #c3dcf7; }
td.deny, td.continue { background: #a82a22; color: #fff; } td.unreported b { text-decoration: underline dotted; } td.unreported { background: #6e1c17; }
.allow::before, .stop::before { content: "✓ "; } .ask::before, .defer::before { content: "? "; } .classifier::before { content: "~ "; }
td.deny::before, td.continue::before { content: "✕ "; } td.unavailable::before { content: "– "; }
td.unavailable { background: #555b64; color: #fff; }
td.unknown { background: repeating-linear-gradient(135deg, #fff 0 5px, #dcdce2 5px 10px); }
@media (max-width: 44rem) {
  thead { display: none; }
  table, tbody, .story td { display: block; }
  tr { display: flex; flex-wrap: wrap; }
  tbody { border-top: 1px solid var(--line); }
  tbody th { position: static; width: 100%; min-width: 0; }
  td.cell { flex: 1; }
  .scroll { max-height: none; }
}
`;

export const SCRIPT = `
const [words, kind, shown] = ['words', 'kind', 'shown'].map((id) => document.getElementById(id));
const items = [...document.querySelectorAll('[data-kinds]')];
function visibleText(item) {
  const isOpen = item.open || item.querySelector('[aria-expanded=true]');
  return (isOpen ? item : item.firstElementChild).textContent.toLowerCase();
}
function filter() {
  const wanted = words.value.toLowerCase().split(/\\s+/);
  for (const item of items) {
    const text = visibleText(item);
    item.hidden = !wanted.every((word) => text.includes(word)) || (kind.value && !item.dataset.kinds.split(' ').includes(kind.value));
  }
  const hidden = items.filter((item) => item.hidden).length;
  shown.textContent = hidden ? items.length - hidden + ' of ' + items.length + ' shown' : '';
}
for (const field of [words, kind])
  field.addEventListener('input', () => {
    history.replaceState([words.value, kind.value], '');
    filter();
  });
addEventListener('pageshow', () => {
  if (history.state) [words.value, kind.value] = history.state;
  filter();
});
document.addEventListener('click', ({ target }) => {
  const button = target.closest('button[aria-expanded]');
  if (!button) return;
  const story = button.closest('tr').nextElementSibling;
  story.hidden = !story.hidden;
  button.setAttribute('aria-expanded', !story.hidden);
});
`;
