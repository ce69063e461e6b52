mod floats;
mod integers;
mod pointers;
mod programs;
mod steps;
