{-# LANGUAGE CPP, ExtendedDefaultRules, FlexibleInstances, ScopedTypeVariables, UndecidableInstances #-}
{-# OPTIONS_GHC -O0 -Wno-type-defaults #-}

-- | Calls a Haskell function. The protocol is described in src/runner/function/protocol.rs.
-- The macro FUNCTION is its name. Where its type is polymorphic, numbers default to Int, and unused
-- parameters to ().
module Main (main) where

import Control.Exception (SomeException, displayException, evaluate, handle)
import Control.Monad (forM_, msum)
import Data.Int (Int32, Int64)
import Data.List (intercalate)
import Data.Typeable (Typeable, cast, typeOf)
import qualified GradedSolution
import Numeric.Natural (Natural)
import System.Environment (getArgs)
import System.IO

default ((), Int, Integer, Double)

data Argument = Path FilePath | Steps Integer

-- | A function of any type, so that a wrong one gets a report, and not a type error in this file.
class Callable f where
  call :: f -> [Argument] -> IO [String]

-- Without `Show`, the type of an unused parameter would have no default.
instance {-# OVERLAPPING #-} (Show a, Typeable a, Callable r) => Callable (a -> r) where
  call _ [] = pure ["other", "", "a function that needs another argument"]
  call function (argument : others) = case convertArgument argument of
    Just value -> call (function value) others
    Nothing -> pure ["threw", "Type error: it must take a FilePath, and then any number of steps as an Int."]

instance {-# OVERLAPPING #-} Callable r => Callable (IO r) where
  call action arguments = action >>= (`call` arguments)

instance {-# OVERLAPPABLE #-} Typeable r => Callable r where
  call value [] = case convertResult value of
    Just number -> pure ["integer", show number]
    Nothing -> ["other", "", describeValue value] <$ evaluate value
  call _ _ = pure ["threw", "Type error: it must take the number of steps after the FilePath."]

convertArgument :: Typeable a => Argument -> Maybe a
convertArgument (Path path) = msum [cast path, cast ()]
convertArgument (Steps steps) =
  msum [cast steps, convert (0 :: Int), convert (0 :: Word), convert (0 :: Natural), cast ()]
  where
    convert witness = cast (fromInteger steps `asTypeOf` witness)

convertResult :: Typeable r => r -> Maybe Integer
convertResult value =
  msum
    [ cast value,
      convert (0 :: Int),
      convert (0 :: Int32),
      convert (0 :: Int64),
      convert (0 :: Word),
      convert (0 :: Natural)
    ]
  where
    convert :: (Typeable n, Integral n) => n -> Maybe Integer
    convert witness = toInteger . (`asTypeOf` witness) <$> cast value

describeValue :: Typeable r => r -> String
describeValue value
  | Just () <- cast value = "()"
  | Just (text :: String) <- cast value = "the string " ++ show (take 100 text)
  | otherwise = "a value of type " ++ show (typeOf value)

parseCall :: String -> [Argument]
parseCall text = let (steps, path) = break (== ':') text in Path (drop 1 path) : [Steps (read steps) | not (null steps)]

main :: IO ()
main = do
  resultsPath : _source : _example : _names : calls <- getArgs
  results <- openFile resultsPath AppendMode
  hSetEncoding results =<< mkTextEncoding "UTF-8//TRANSLIT"
  let writeRecord fields = hFlush stdout >> hPutStr results (intercalate "\t" fields ++ "\0") >> hFlush results
      describeError (problem :: SomeException) = pure ["threw", "Exception: " ++ displayException problem]
      forceRecord fields = fields <$ evaluate (length (concat fields))
  mapM_ writeRecord [["started"], ["loaded"]]
  forM_ calls $ \text ->
    writeRecord =<< handle describeError (call GradedSolution.FUNCTION (parseCall text) >>= forceRecord)
