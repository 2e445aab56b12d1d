// What only the browser can tell: when and where a finger landed.

// Streamlit loads this module once, and calls this whenever it mounts it or its data change.
let report;
let connection;
export default ({ data, setTriggerValue }) => {
  if (data.cookie) document.cookie = data.cookie + (location.protocol === "https:" ? "; secure" : "");
  if (data.connection !== connection) awaitingRun = false;
  connection = data.connection;
  report = (taps) => setTriggerValue("tap", taps);
  document.addEventListener("click", onClick, true);
  window.earlyTaps?.forEach(onClick);
  window.earlyTaps = null;
};

const DOUBLE_TAP_MS = 800;
const DOUBLE_TAP_PIXELS = 24;
const MENU_COVERS_PAGE_PIXELS = 768;
const SLOW_RUN_MS = 400;
const SETTLE_MS = 250;
const LONGEST_HOLD_MS = 15000;
const REPEATED_TAPS = 20;
const BUTTON = ":is(.stButton, .stFormSubmitButton, .stDownloadButton) button, [data-tap]";
const app = document.querySelector("[data-testid=stApp]");
const keyOf = (widget) => widget.closest("[class*=st-key-]").className.match(/st-key-(\S+)/)[1];
const swallow = (event) => {
  event.preventDefault();
  event.stopPropagation();
};

// The second half of a double tap lands on whatever has been redrawn under the finger.
let last = null;
const isRepeat = (event, button) =>
  last &&
  !(button.role === "radio" && last.button.role === "radio") &&
  event.timeStamp - last.time < DOUBLE_TAP_MS &&
  (button === last.button ||
    (event.detail > 0 && Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP_PIXELS));

// A download belongs to the run that drew it, so it waits for an edit or a reconnection to
// be answered.
let released = false;
const holdDownload = (button) => {
  const key = keyOf(button);
  const start = performance.now();
  let busyAt = start;
  const timer = setInterval(() => {
    const now = performance.now();
    if (app.dataset.testScriptState !== "notRunning" || awaitingRun) busyAt = now;
    if (now - busyAt < SETTLE_MS && now - start < LONGEST_HOLD_MS) return;
    clearInterval(timer);
    released = true;
    document.querySelector(`.st-key-${key} button`)?.click();
    released = false;
  }, 50);
};
let awaitingRun = false;

// Of the events that arrive during one run, Streamlit keeps a widget's last. So each report
// repeats the latest taps, numbered so that the session counts none twice.
let latest = [];
let lastNumber = 0;
const reportTap = (name) => {
  lastNumber = Math.max(lastNumber + 1, Date.now());
  latest = [...latest.slice(-REPEATED_TAPS), [lastNumber, name]];
  report(latest);
};

// A drawing is replaced whole, which would send the keyboard back to the top of the page.
const redrawn = new MutationObserver(() => {
  if (last.drawing && document.activeElement === document.body) {
    last.drawing.querySelectorAll("[data-tap]")[last.index]?.focus({ preventScroll: true });
  }
});
const keepFocus = (button) => {
  last.drawing = button.closest(".stHtml");
  last.index = [...last.drawing.querySelectorAll("[data-tap]")].indexOf(button);
  redrawn.disconnect();
  redrawn.observe(last.drawing, { childList: true });
};

// Only a slow run lets the page fade: see look.css.
let slowTimer = null;
const timeRun = (busy) => {
  if (busy) {
    slowTimer ??= setTimeout(() => document.body.classList.add("slow"), SLOW_RUN_MS);
  } else if (slowTimer) {
    clearTimeout(slowTimer);
    slowTimer = null;
    document.body.classList.toggle("slow", false);
  }
};

// A quick run is drawn in one pass, and never shows here as running.
new MutationObserver(() => {
  const { testConnectionState, testScriptState } = app.dataset;
  timeRun(testConnectionState !== "CONNECTED" || testScriptState !== "notRunning");
  if (testConnectionState !== "CONNECTED") {
    awaitingRun = true;
    latest = []; // the next session may be a new one
  }
}).observe(app, { attributes: true });

const onClick = (event) => {
  const button = event.target.closest(BUTTON);
  if (!button || released) return;
  if (button.href && (event.ctrlKey || event.metaKey || event.shiftKey)) return; // a new tab
  if (isRepeat(event, button)) return swallow(event);
  last = { button, time: event.timeStamp, x: event.x, y: event.y };
  if (button.closest(".stDownloadButton")) {
    swallow(event);
    holdDownload(button);
  } else if (button.dataset.tap) {
    event.preventDefault();
    reportTap(button.dataset.tap);
    if (button.closest(".menu") && innerWidth < MENU_COVERS_PAGE_PIXELS) {
      document.querySelector("[data-testid=stSidebarCollapseButton] button").click();
    }
    if (event.detail === 0) keepFocus(button);
  }
};

// To Streamlit, Enter in a live box is only more typing. By keyup it has the box's whole text.
document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Enter" && target.matches(".stTextInput [type=search]")) {
    reportTap(`enter ${keyOf(target)}`);
  }
});

// Back reverses one whole action. Streamlit adds to the history at every change of the address,
// even at each letter typed; here a change that no new gesture caused replaces the last.
let gesture = false;
for (const type of ["pointerdown", "click", "focusin", "keydown"]) {
  const isTyping = (event) => event.key?.length === 1 || event.key === "Backspace";
  document.addEventListener(type, (event) => (gesture ||= !isTyping(event)), true);
}
let wasCleared = false; // on its way to another page, Streamlit first empties this one's query
history.pushState = (state, title, address) => {
  const url = new URL(address, location);
  const isNewPage = url.pathname !== location.pathname;
  const method = gesture || (isNewPage && !wasCleared) ? "pushState" : "replaceState";
  History.prototype[method].call(history, state, title, address);
  wasCleared = gesture && !isNewPage && !url.search;
  gesture = false;
};
