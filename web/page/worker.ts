// Runs the solver. The first message is its compiled code, and each later one a request.
import start, { type Solver } from "built-solver";
import type { FromWorker } from "./protocol.ts";

const send = (message: FromWorker) => postMessage(message);

function sendProgress(line: string): void {
  const [fraction, ...words] = line.split(" ");
  send({ kind: "progress", fraction: Number(fraction), activity: words.join(" ") });
}

function load(code: WebAssembly.Module): Promise<Solver> {
  return new Promise((resolve, reject) =>
    start({
      print: sendProgress,
      instantiateWasm: (imports, done) => WebAssembly.instantiate(code, imports).then(done, reject),
    }).then(resolve, reject),
  );
}

// The request is made UTF-8, and half a surrogate pair has no such form.
const wellFormed = (_key: string, value: unknown) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;

let loading: Promise<Solver> | undefined;

self.onmessage = async ({ data }) => {
  if (!loading) {
    loading = load(data);
    return;
  }
  try {
    const solver = await loading;
    solver.FS.writeFile("request", JSON.stringify(data, wellFormed));
    solver._bridge_answer();
    const reply = JSON.parse(new TextDecoder().decode(solver.FS.readFile("reply")));
    send({ kind: "reply", reply: { ...reply, output: solver.FS.readFile("output") } });
  } catch (error) {
    send({ kind: "crash", cause: String(error) });
  }
};
