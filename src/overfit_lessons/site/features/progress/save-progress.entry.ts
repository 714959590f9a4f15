import { saveToFile } from "./panel";

Object.assign(document.currentScript ?? {}, { result: saveToFile });
