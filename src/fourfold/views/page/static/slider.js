// The slider swaps in text that Python wrote for each stop. It computes and rounds nothing.
const slider = document.getElementById("slider");
if (slider) {
  const stops = JSON.parse(document.getElementById("stops").textContent);
  const texts = [...document.querySelectorAll("[data-live]")].map((place) => [place, place.textContent]);
  const dots = [...document.querySelectorAll("[data-spot]")].map((dot) => [dot, dot.getAttribute("transform")]);
  const reset = document.getElementById("reset");
  const threshold = document.querySelector("[data-live=threshold]");

  // A stop of null is the report itself.
  const show = (stop) => {
    const at = (name, reported) => (stop === null ? reported : stops[name][stop]);
    for (const [place, reported] of texts) place.textContent = at(place.dataset.live, reported);
    for (const [dot, reported] of dots) dot.setAttribute("transform", at(dot.dataset.spot, reported));
    document.getElementById("live").classList.toggle("moved", stop !== null);
    reset.disabled = stop === null;
    slider.setAttribute("aria-valuetext", threshold.textContent);
  };

  slider.addEventListener("input", () => {
    const reported = "chosen" in slider.dataset && slider.value === slider.defaultValue;
    show(reported ? null : slider.valueAsNumber);
  });
  reset.addEventListener("click", () => {
    slider.value = slider.defaultValue;
    slider.focus();
    show(null);
  });
  show(null);
}
