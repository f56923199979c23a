#ifndef ALMANAC_TESTS_HELPERS_H
#define ALMANAC_TESTS_HELPERS_H

#include <doctest/doctest.h>

#include <ostream>

#include "almanac/datetime.h"

const char* const NEW_YORK = "EST5EDT,M3.2.0,M11.1.0";
const char* const BERLIN = "CET-1CEST,M3.5.0,M10.5.0/3";

inline almanac::Instant utc(int year, int month, int day, int hour = 0, int minute = 0, int second = 0) {
    return almanac::Instant::fromUtc(almanac::DateTime(year, month, day, hour, minute, second));
}

inline void appendWord(std::string& text, const std::string& word) {
    text += text.empty() ? word : " " + word;
}

#endif
