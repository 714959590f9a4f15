import "../exercise/exercise.css";
import { one } from "../dom";
import { setUpExercise } from "../exercise/exercise";

setUpExercise(one(document, ".exercise"));
