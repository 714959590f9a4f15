import "../page/base.css";
import "../page/lesson.css";
import "../page/questions.css";
import "../page/home.css";
import "../page/print.css";
import { mendAccess } from "../page/access";
import { showProgress } from "../page/progress";
import { setUpQuestions } from "../page/questions";
import { setUpReview } from "../page/review";

document.documentElement.classList.add("scripted");
const questions = setUpQuestions();
showProgress(questions);
setUpReview(questions);
mendAccess();
