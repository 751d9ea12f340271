import { bestMove } from "noughts";

onmessage = ({ data }) => postMessage(bestMove(data));
