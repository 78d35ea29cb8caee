/** wasm_exec.js, which the build takes from the Go toolchain. */
declare module "go-runtime";

declare module "*.css";

declare module "*.fle" {
  const text: string;
  export default text;
}
