import { analyze } from "flink-opid";

addEventListener("message", ({ data }) => postMessage(analyze(data)));
