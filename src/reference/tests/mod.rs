mod floats;
mod integers;
mod programs;
mod steps;
