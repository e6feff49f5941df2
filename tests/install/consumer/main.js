import "flink-opid/embed.js";
import { analyze } from "flink-opid";
import { catalogue } from "flink-opid/assemble";
import { job } from "./job.js";

function show(id, { operators }) {
  document.getElementById(id).textContent = operators.map(({ id }) => id).join(" ");
}

show("page", analyze(job));
document.getElementById("catalogue").textContent = catalogue()
  .map(({ kind }) => kind)
  .join(" ");
document.querySelector("flink-dag").job = job;

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => show("worker", data);
worker.postMessage(job);
