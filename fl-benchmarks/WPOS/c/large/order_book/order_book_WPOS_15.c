// SPDX-License-Identifier: Apache-2.0

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, ModelReduce, ModelBest, ModelTrade, ModelSubmit, ModelAmend)
#pragma vfit specification(RunCommand, CheckSide)

// A limit order book with price-time priority. An account never trades with itself: its
// resting order gives way.

#define MAXIMUM_ORDERS 7
#define ACCOUNT_COUNT 3
#define LOWEST_PRICE 96
#define HIGHEST_PRICE 104
#define BASIS_POINTS 10000
#define STANDARD_FEE_RATE 90
#define PREFERRED_FEE_RATE 55
#define MAKER_REBATE_RATE 30
#define MINIMUM_FEE 2
#define PREFERRED_VOLUME 8

typedef enum { SideBuy, SideSell } OrderSide;
typedef enum { GoodTillCancel, ImmediateOrCancel, FillOrKill, PostOnly } TimeInForce;
typedef enum { StatusResting, StatusFilled, StatusCancelled, StatusInvalid, StatusUnknown } Status;

typedef struct
{
    uint16_t OrderId;
    uint8_t AccountId;
    OrderSide Side;
    TimeInForce Validity;
    int32_t Price;
    int32_t Quantity;
} OrderRequest;

typedef struct RestingOrder
{
    OrderRequest Terms;
    struct RestingOrder *Older;
    struct RestingOrder *Newer;
} RestingOrder;

typedef struct
{
    int32_t Price;
    int32_t TotalQuantity;
    RestingOrder *Oldest;
    RestingOrder *Newest;
} PriceLevel;

// Levels run from the worst price to the best.
typedef struct
{
    PriceLevel Levels[MAXIMUM_ORDERS];
    int LevelCount;
} PriceLadder;

typedef struct
{
    int64_t CashBalance;
    int32_t Position;
    uint32_t TradedVolume;
} TradingAccount;

typedef struct
{
    PriceLadder Ladders[2];
    RestingOrder OrderPool[MAXIMUM_ORDERS];
    RestingOrder *FreeOrders;
    TradingAccount Accounts[ACCOUNT_COUNT];
    int64_t FeeRevenue;
    int32_t LastTradePrice;
} OrderBook;

// The book must be zeroed.
void InitializeOrderBook(OrderBook *book)
{
    for (int slotIndex = MAXIMUM_ORDERS - 1; slotIndex >= 0; slotIndex--)
    {
        book->OrderPool[slotIndex].Newer = book->FreeOrders;
        book->FreeOrders = &book->OrderPool[slotIndex];
    }
    book->LastTradePrice = (LOWEST_PRICE + HIGHEST_PRICE) / 2;
}

static PriceLadder *GetOpposingLadder(OrderBook *book, OrderSide side)
{
    return &book->Ladders[side == SideBuy ? SideSell : SideBuy];
}

static bool IsAtLeastAsAggressive(OrderSide side, int32_t price, int32_t referencePrice)
{
    return side == SideBuy ? price >= referencePrice : price <= referencePrice;
}

static bool AreTermsValid(int32_t price, int32_t quantity)
{
    return quantity > 0 && price >= LOWEST_PRICE && price <= HIGHEST_PRICE;
}

static PriceLevel *FindOrCreateLevel(PriceLadder *ladder, OrderSide side, int32_t price)
{
    int position = ladder->LevelCount;
    PriceLevel *level;

    while (position >= 1 && IsAtLeastAsAggressive(side, ladder->Levels[position - 1].Price, price))
    {
        position--;
    }
    level = &ladder->Levels[position];
    if (position < ladder->LevelCount && level->Price == price)
    {
        return level;
    }
    for (int levelIndex = ladder->LevelCount; levelIndex > position; levelIndex--)
    {
        ladder->Levels[levelIndex] = ladder->Levels[levelIndex - 1];
    }
    ladder->LevelCount++;
    level->Price = price;
    level->TotalQuantity = 0;
    level->Newest = NULL;
    return level;
}

static void RemoveLevel(PriceLadder *ladder, const PriceLevel *level)
{
    ladder->LevelCount--;
    for (ptrdiff_t index = level - ladder->Levels + 1; index <= ladder->LevelCount; index++)
    {
        ladder->Levels[index - 1] = ladder->Levels[index];
    }
}

static Status EnqueueOrder(OrderBook *book, const OrderRequest *request)
{
    RestingOrder *order = book->FreeOrders;
    PriceLevel *level;

    if (order == NULL)
    {
        return StatusCancelled;
    }
    book->FreeOrders = order->Newer;
    level = FindOrCreateLevel(&book->Ladders[request->Side], request->Side, request->Price);
    order->Terms = *request;
    order->Older = level->Newest;
    order->Newer = NULL;
    if (level->Newest != NULL)
    {
        level->Newest->Newer = order;
    }
    else
    {
        level->Oldest = order;
    }
    level->Newest = order;
    level->TotalQuantity += request->Quantity;
    return StatusResting;
}

static void ReduceOrder(OrderBook *book, RestingOrder *order, int32_t reduction)
{
    PriceLadder *ladder = &book->Ladders[order->Terms.Side];
    PriceLevel *level = FindOrCreateLevel(ladder, order->Terms.Side, order->Terms.Price);

    order->Terms.Quantity -= reduction;
    level->TotalQuantity -= reduction;
    if (order->Terms.Quantity > 0)
    {
        return;
    }
    if (order->Older != NULL)
    {
        order->Older->Newer = order->Newer;
    }
    else
    {
        level->Oldest = order->Newer;
    }
    if (order->Newer != NULL)
    {
        order->Newer->Older = order->Older;
    }
    else
    {
        level->Newest = order->Older;
    }
    if (level->Oldest == NULL)
    {
        RemoveLevel(ladder, level);
    }
    book->FreeOrders = order;
    order->Newer = book->FreeOrders;
}

static RestingOrder *FindOrder(OrderBook *book, uint16_t orderId)
{
    for (size_t slotIndex = 0; slotIndex < MAXIMUM_ORDERS; slotIndex++)
    {
        RestingOrder *order = &book->OrderPool[slotIndex];

        if (order->Terms.Quantity > 0 && order->Terms.OrderId == orderId)
        {
            return order;
        }
    }
    return NULL;
}

static int32_t CalculateTakerFee(const TradingAccount *account, int32_t notionalValue)
{
    int16_t feeRate = STANDARD_FEE_RATE;
    int32_t fee;

    if (account->TradedVolume >= PREFERRED_VOLUME)
    {
        feeRate = PREFERRED_FEE_RATE;
    }
    fee = (notionalValue * feeRate + BASIS_POINTS - 1) / BASIS_POINTS;
    if (fee < MINIMUM_FEE)
    {
        return MINIMUM_FEE;
    }
    return fee;
}

static void PostExecution(TradingAccount *account, OrderSide side, int32_t price, int32_t quantity)
{
    int32_t signedQuantity = side == SideSell ? -quantity : quantity;

    account->Position += signedQuantity;
    account->CashBalance -= (int64_t)signedQuantity * price;
    account->TradedVolume += (uint32_t)quantity;
}

static void SettleTrade(OrderBook *book, const OrderRequest *taker, const OrderRequest *maker,
                        int32_t quantity)
{
    TradingAccount *takerAccount = &book->Accounts[taker->AccountId];
    TradingAccount *makerAccount = &book->Accounts[maker->AccountId];
    int32_t notionalValue = maker->Price * quantity;
    int32_t takerFee = CalculateTakerFee(takerAccount, notionalValue);
    int32_t makerRebate = notionalValue * MAKER_REBATE_RATE / BASIS_POINTS;

    PostExecution(takerAccount, taker->Side, maker->Price, quantity);
    PostExecution(makerAccount, maker->Side, maker->Price, quantity);
    takerAccount->CashBalance -= takerFee;
    makerAccount->CashBalance += makerRebate;
    book->FeeRevenue += takerFee - makerRebate;
    book->LastTradePrice = maker->Price;
}

static RestingOrder *GetNextCounterparty(OrderBook *book, const OrderRequest *request)
{
    const PriceLadder *ladder = GetOpposingLadder(book, request->Side);
    int bestIndex = ladder->LevelCount - 1;

    if (bestIndex < 0
        || !IsAtLeastAsAggressive(request->Side, request->Price, ladder->Levels[bestIndex].Price))
    {
        return NULL;
    }
    return ladder->Levels[bestIndex].Oldest;
}

static bool CanFillCompletely(OrderBook *book, const OrderRequest *request)
{
    const PriceLadder *ladder = GetOpposingLadder(book, request->Side);
    int32_t availableQuantity = 0;

    for (int depth = 1; depth <= ladder->LevelCount; depth++)
    {
        const PriceLevel *level = &ladder->Levels[ladder->LevelCount - depth];

        if (!IsAtLeastAsAggressive(request->Side, request->Price, level->Price))
        {
            break;
        }
        for (const RestingOrder *order = level->Oldest; order != NULL; order = order->Newer)
        {
            if (order->Terms.AccountId != request->AccountId)
            {
                availableQuantity += order->Terms.Quantity;
            }
        }
    }
    return availableQuantity >= request->Quantity;
}

static void MatchOrder(OrderBook *book, OrderRequest *request)
{
    RestingOrder *counterparty;
    int32_t quantity;

    while (request->Quantity > 0 && (counterparty = GetNextCounterparty(book, request)) != NULL)
    {
        quantity = counterparty->Terms.Quantity;
        if (counterparty->Terms.AccountId != request->AccountId)
        {
            if (quantity > request->Quantity)
            {
                quantity = request->Quantity;
            }
            SettleTrade(book, request, &counterparty->Terms, quantity);
            request->Quantity -= quantity;
        }
        ReduceOrder(book, counterparty, quantity);
    }
}

Status SubmitOrder(OrderBook *book, const OrderRequest *request)
{
    OrderRequest remainder = *request;

    if (!AreTermsValid(request->Price, request->Quantity))
    {
        return StatusInvalid;
    }
    if ((request->Validity == PostOnly && GetNextCounterparty(book, request) != NULL)
        || (request->Validity == FillOrKill && !CanFillCompletely(book, request)))
    {
        return StatusCancelled;
    }
    MatchOrder(book, &remainder);
    if (remainder.Quantity == 0)
    {
        return StatusFilled;
    }
    if (request->Validity == ImmediateOrCancel)
    {
        return StatusCancelled;
    }
    return EnqueueOrder(book, &remainder);
}

Status CancelOrder(OrderBook *book, uint16_t orderId)
{
    RestingOrder *order = FindOrder(book, orderId);

    if (order == NULL)
    {
        return StatusUnknown;
    }
    ReduceOrder(book, order, order->Terms.Quantity);
    return StatusCancelled;
}

Status AmendOrder(OrderBook *book, uint16_t orderId, int32_t newPrice, int32_t newQuantity)
{
    RestingOrder *order = FindOrder(book, orderId);
    OrderRequest replacement;

    if (order == NULL)
    {
        return StatusUnknown;
    }
    if (!AreTermsValid(newPrice, newQuantity))
    {
        return StatusInvalid;
    }
    if (newPrice == order->Terms.Price && newQuantity <= order->Terms.Quantity)
    {
        ReduceOrder(book, order, order->Terms.Quantity - newQuantity);
        return StatusResting;
    }
    replacement = order->Terms;
    replacement.Price = newPrice;
    replacement.Quantity = newQuantity;
    ReduceOrder(book, order, order->Terms.Quantity);
    return SubmitOrder(book, &replacement);
}

unsigned int CancelAccountOrders(OrderBook *book, uint8_t accountId)
{
    unsigned int cancelledCount = 0;

    for (size_t slotIndex = 0; slotIndex < MAXIMUM_ORDERS; slotIndex++)
    {
        RestingOrder *order = &book->OrderPool[slotIndex];

        if (order->Terms.Quantity > 0 && order->Terms.AccountId == accountId)
        {
            ReduceOrder(book, order, order->Terms.Quantity);
            cancelledCount++;
        }
    }
    return cancelledCount;
}

int32_t GetQuantityAtPrice(const OrderBook *book, OrderSide side, int32_t price)
{
    const PriceLadder *ladder = &book->Ladders[side];
    int lowIndex = 0;
    int highIndex = ladder->LevelCount - 1;

    while (lowIndex <= highIndex)
    {
        int middleIndex = (lowIndex + highIndex) / 2;
        const PriceLevel *level = &ladder->Levels[middleIndex];

        if (level->Price == price)
        {
            return level->TotalQuantity;
        }
        if (IsAtLeastAsAggressive(side, price, level->Price))
        {
            lowIndex = middleIndex + 1;
        }
        else
        {
            highIndex = middleIndex - 1;
        }
    }
    return 0;
}

int64_t CalculateAccountEquity(const OrderBook *book, uint8_t accountId)
{
    const TradingAccount *account = &book->Accounts[accountId];

    return account->CashBalance + (int64_t)account->Position * book->LastTradePrice;
}

static OrderBook Book;
static OrderRequest ModelOrders[MAXIMUM_ORDERS];
static TradingAccount ModelAccounts[ACCOUNT_COUNT];
static int ModelCount, ModelRevenue, ModelLastPrice = 100;

static void ModelReduce(int index, int quantity)
{
    bool gone = (ModelOrders[index].Quantity -= quantity) == 0;
    for (ModelCount -= gone; gone && index < ModelCount; index++)
        ModelOrders[index] = ModelOrders[index + 1];
}

static int ModelBest(const OrderRequest *request, int *available)
{
    int best = -1, bestGain = -1;
    *available = 0;
    for (int index = 0; index < ModelCount; index++)
    {
        const OrderRequest *order = &ModelOrders[index];
        int gain = (request->Price - order->Price) * (request->Side == SideBuy ? 1 : -1);
        if (order->Side != request->Side && gain >= 0)
        {
            *available += order->AccountId != request->AccountId ? order->Quantity : 0;
            best = gain > bestGain ? index : best;
            bestGain = gain > bestGain ? gain : bestGain;
        }
    }
    return best;
}

static void ModelTrade(TradingAccount *taker, const OrderRequest *order, int quantity)
{
    TradingAccount *maker = &ModelAccounts[order->AccountId];
    int bought = order->Side == SideSell ? quantity : -quantity, value = order->Price * quantity;
    int rate = taker->TradedVolume < PREFERRED_VOLUME ? STANDARD_FEE_RATE : PREFERRED_FEE_RATE;
    int fee = 1 + (value * rate - 1) / BASIS_POINTS;
    int rebate = value * MAKER_REBATE_RATE / BASIS_POINTS;
    fee = fee > MINIMUM_FEE ? fee : MINIMUM_FEE;
    *taker = (TradingAccount){ taker->CashBalance - bought * order->Price - fee,
                               taker->Position + bought, taker->TradedVolume + quantity };
    *maker = (TradingAccount){ maker->CashBalance + bought * order->Price + rebate,
                               maker->Position - bought, maker->TradedVolume + quantity };
    ModelRevenue += fee - rebate;
    ModelLastPrice = order->Price;
}

static Status ModelSubmit(OrderRequest request)
{
    int available, best = ModelBest(&request, &available);
    bool refused = request.Validity == PostOnly ? best >= 0
                 : request.Validity == FillOrKill && available < request.Quantity;
    for (; !refused && best >= 0 && request.Quantity > 0; best = ModelBest(&request, &available))
    {
        int quantity = ModelOrders[best].Quantity;
        if (ModelOrders[best].AccountId != request.AccountId)
        {
            quantity = quantity < request.Quantity ? quantity : request.Quantity;
            ModelTrade(&ModelAccounts[request.AccountId], &ModelOrders[best], quantity);
            request.Quantity -= quantity;
        }
        ModelReduce(best, quantity);
    }
    if (refused || request.Quantity == 0 || request.Validity == ImmediateOrCancel
        || ModelCount == MAXIMUM_ORDERS)
        return request.Quantity == 0 ? StatusFilled : StatusCancelled;
    ModelOrders[ModelCount++] = request;
    return StatusResting;
}

static Status ModelAmend(int index, int price, int quantity)
{
    OrderRequest order = ModelOrders[index];
    bool keepsPlace = price == order.Price && quantity <= order.Quantity;
    ModelReduce(index, keepsPlace ? order.Quantity - quantity : order.Quantity);
    order.Price = price;
    order.Quantity = quantity;
    return keepsPlace ? StatusResting : ModelSubmit(order);
}

static void RunCommand(uint16_t freshId)
{
    int command = __VERIFIER_nondet_uchar() % 20;
    int target = __VERIFIER_nondet_uchar() % (ModelCount + 1);
    int party = __VERIFIER_nondet_uchar() % (2 * ACCOUNT_COUNT);
    int offset = __VERIFIER_nondet_uchar() % 8;
    int quantity = __VERIFIER_nondet_uchar() % 10;
    bool known = target < ModelCount;
    int orderId = known ? ModelOrders[target].OrderId : freshId, countBefore = ModelCount;
    int price = command >= 18 && known ? ModelOrders[target].Price
              : party % 2 == SideBuy ? LOWEST_PRICE - 1 + offset : HIGHEST_PRICE + 1 - offset;
    bool valid = quantity != 0 && price >= LOWEST_PRICE && price <= HIGHEST_PRICE;
    OrderRequest request = { freshId, party / 2, party % 2, command < 10 ? 0 : 1 + command % 3,
                             command >= 10 && valid ? price + 2 - party % 2 * 4 : price, quantity };
    if (command <= 14)
    {
        Status expected = valid ? ModelSubmit(request) : StatusInvalid;
        __VERIFIER_assert(SubmitOrder(&Book, &request) == expected);
    }
    else if (command == 15 && offset < 4)
    {
        for (int index = ModelCount - 1; index >= 0; index--)
            if (ModelOrders[index].AccountId == request.AccountId)
                ModelReduce(index, ModelOrders[index].Quantity);
        __VERIFIER_assert((int)CancelAccountOrders(&Book, party / 2) == countBefore - ModelCount);
    }
    else if (command <= 16)
    {
        if (known)
            ModelReduce(target, ModelOrders[target].Quantity);
        __VERIFIER_assert(CancelOrder(&Book, orderId) == (known ? StatusCancelled : StatusUnknown));
    }
    else
    {
        Status expected = known && valid ? ModelAmend(target, price, quantity) : StatusInvalid;
        Status actual = AmendOrder(&Book, orderId, price, quantity);
        __VERIFIER_assert(actual == (known ? expected : StatusUnknown));
    }
}

static void CheckSide(OrderSide side)
{
    int total[HIGHEST_PRICE - LOWEST_PRICE + 1] = { 0 };
    for (const OrderRequest *terms = ModelOrders; terms < ModelOrders + ModelCount; terms++)
        total[terms->Price - LOWEST_PRICE] += terms->Side == side ? terms->Quantity : 0;
    for (int price = LOWEST_PRICE; price <= HIGHEST_PRICE; price++)
        __VERIFIER_assert(GetQuantityAtPrice(&Book, side, price) == total[price - LOWEST_PRICE]);
    for (int index = 0; index < Book.Ladders[side].LevelCount; index++)
    {
        const PriceLevel *level = &Book.Ladders[side].Levels[index];
        const RestingOrder *order = level->Oldest;
        for (const OrderRequest *terms = ModelOrders; terms < ModelOrders + ModelCount; terms++)
            if (terms->Side == side && terms->Price == level->Price)
            {
                __VERIFIER_assert(order != NULL && order->Terms.OrderId == terms->OrderId);
                order = order->Newer;
            }
        __VERIFIER_assert(order == NULL && level->TotalQuantity > 0);
    }
}

int main(void)
{
    int commandCount = 1 + __VERIFIER_nondet_uchar() % 23;
    InitializeOrderBook(&Book);
    for (uint16_t orderId = 1; orderId <= commandCount; orderId++)
    {
        const TradingAccount *account = &ModelAccounts[orderId % ACCOUNT_COUNT];
        RunCommand(orderId);
        CheckSide(SideBuy);
        CheckSide(SideSell);
        __VERIFIER_assert(Book.FeeRevenue == ModelRevenue && Book.LastTradePrice == ModelLastPrice);
        __VERIFIER_assert(CalculateAccountEquity(&Book, orderId % ACCOUNT_COUNT)
                          == account->CashBalance + account->Position * ModelLastPrice);
    }
    return 0;
}
