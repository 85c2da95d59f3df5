// Bundles the page around the built solver, into build-web/site/.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const built = "../build-web";
const site = `${built}/site`;

rmSync(site, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["page/main.ts", "page/worker.ts", "page/style.css"],
  alias: { "built-solver": `${built}/wasm/solver.js` },
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
});
for (const file of ["index.html", "icon.svg"]) copyFileSync(`page/${file}`, `${site}/${file}`);
copyFileSync(`${built}/wasm/solver.wasm`, `${site}/solver.wasm`);

const bundled = Object.keys(metafile.inputs).flatMap(
  (file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const emscripten = readdirSync(`${built}/emscripten/lib`).find((name) => /^emscripten-/.test(name));
const licences = [
  "../LICENSE",
  ...[...new Set(bundled)].map((folder) => `${folder}/LICENSE`),
  ...["isl", "jansson", "libpng1.6", "zlib", "xxhash"].map(
    (name) => `${built}/sources/${name}/LICENSE`,
  ),
  `${built}/emscripten/lib/${emscripten}/LICENSE`,
  `${built}/emscripten/lib/${emscripten}/system/lib/libc/musl/COPYRIGHT`,
];
const quoted = (file: string) =>
  `==== ${file.split("/").at(-2)?.replace("..", "Zermelo")} ====\n\n${readFileSync(file, "utf8")}`;
const imath = readFileSync(`${built}/sources/isl/imath/imath.h`, "utf8").split("*/")[0];
writeFileSync(
  `${site}/licences.txt`,
  [...licences.map(quoted), `==== imath ====\n\n${imath}`].join("\n"),
);
