// A drawing can appear a moment before `taps.js` has loaded. Taps wait here until it takes them.
window.earlyTaps = [];
document.addEventListener("click", (event) => {
  if (event.target.closest("button[data-tap]")) window.earlyTaps?.push(event);
});
