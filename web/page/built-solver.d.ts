// What Emscripten makes of web/wasm/.
declare module "built-solver" {
  export interface Solver {
    _bridge_answer(): void;
    FS: {
      writeFile(path: string, text: string): void;
      readFile(path: string): Uint8Array<ArrayBuffer>;
    };
  }
  export default function start(options: {
    print(line: string): void;
    instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): void;
  }): Promise<Solver>;
}
