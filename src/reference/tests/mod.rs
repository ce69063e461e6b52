mod floats;
mod images;
mod integers;
mod math;
mod pointers;
mod printing;
mod programs;
mod steps;
