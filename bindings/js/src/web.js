// Pages with no bundler import this file by its address, so it stays.
export * from "./index.js";
